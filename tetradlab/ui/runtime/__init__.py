"""Background work, its cache, the clean-up after closed tabs, and Streamlit's internals."""
