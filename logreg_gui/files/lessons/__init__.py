"""The lessons that come with the app: TOML files in the resources."""
