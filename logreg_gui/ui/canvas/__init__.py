"""The canvas: one plot with layers, and the tools that edit points on it."""
