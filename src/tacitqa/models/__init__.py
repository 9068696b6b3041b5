"""Find, convert, check and run pretrained models."""

import os

# Both libraries read these when they are imported, and report home by default.
os.environ["ORT_DISABLE_TELEMETRY"] = "1"
os.environ["HF_HUB_DISABLE_TELEMETRY"] = "1"
