"""The Attribution page, and the result that the pages for looking closer share."""
