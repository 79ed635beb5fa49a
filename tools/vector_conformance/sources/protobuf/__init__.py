"""Reads protobuf services as contracts, and holds their vectors to the messages."""
