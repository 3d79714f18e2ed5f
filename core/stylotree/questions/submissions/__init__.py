"""Did each student write what they handed in?"""
