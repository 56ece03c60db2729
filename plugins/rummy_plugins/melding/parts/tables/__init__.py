"""Where melds lie: open to all, by side, concealed in the hand, or rearranged at will."""
