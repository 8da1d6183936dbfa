"""Short lines: A* for the shortest, and beams for quick ones. All but `turns` is compiled through engine.pyx."""
