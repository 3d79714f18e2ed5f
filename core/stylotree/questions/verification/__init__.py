"""Did this one person write it?"""
