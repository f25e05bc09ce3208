// A group may have gaps between its lanes only if the source makes one that does.
#define HAS_GAPS
