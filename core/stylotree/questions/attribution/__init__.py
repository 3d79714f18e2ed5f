"""Which of these candidates wrote it, if any?"""
