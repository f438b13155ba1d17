"""The Streamlit parts that pages are arranged from."""
