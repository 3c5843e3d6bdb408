"""Why each word stayed or went: what `gst explain` and `gst rules diff` show."""
