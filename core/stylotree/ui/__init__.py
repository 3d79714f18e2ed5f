"""Widgets and charts that the pages share. The only part that imports Streamlit."""
