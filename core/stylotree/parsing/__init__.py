"""Documents to dependency trees."""
