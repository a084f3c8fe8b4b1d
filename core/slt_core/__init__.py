"""The mathematics and the documents of SLT Explorer. Nothing here imports Qt."""
