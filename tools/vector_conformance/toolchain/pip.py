"""What each call of pip needs. The bootstrap uses it too."""

# These guard or redirect the user's own installations, and ours go to a folder of our own.
OWN_FOLDER = {"PIP_REQUIRE_VIRTUALENV": "0", "PIP_REQUIRE_VENV": "0", "PIP_USER": "0"}
