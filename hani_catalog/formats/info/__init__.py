"""`_info.yaml`: a folder's words and settings."""
