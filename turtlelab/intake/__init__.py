"""From a download of everyone's uploads to the one file to check for each exercise."""

from turtlelab.intake.layouts import find_uploads, upload_in
from turtlelab.intake.model import Batch, Choice, Unpacked, Upload
from turtlelab.intake.unpacking import unpack

__all__ = ["Batch", "Choice", "Unpacked", "Upload", "find_uploads", "unpack", "upload_in"]
