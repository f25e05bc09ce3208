// A coalesced group keeps its place in its parent only if the source asks for one, as a compiler would.
#define ASKS_PLACES
