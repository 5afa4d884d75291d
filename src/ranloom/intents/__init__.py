"""Goals in words: understood, rehearsed, carried out and watched."""
