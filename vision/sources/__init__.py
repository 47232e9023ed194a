"""Where frames come from (pictures, video files, cameras, streams) and how they are recorded."""
