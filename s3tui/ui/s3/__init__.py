"""The parts of the front ends that know Silk, Steam, and Steel in particular.

Plain play uses the modules directly in this package, so they never load Textual.
"""
