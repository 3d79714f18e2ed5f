"""What every layer uses: errors, progress, array types, folders, and the wording of counts and rates."""
