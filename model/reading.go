package model

// Reading names one rule that is followed as the paper writes it rather than as repaired, in
// order to replay an erratum. The empty reading is the repaired protocol. A reading is consulted
// only where its rule applies.
type Reading string

// Readings of the sequential controller and its analysis.
const (
	S1 Reading = "S1" // a filler's window starts at 2^j, with no factor psi
	S2 Reading = "S2" // PROC moves a level-k package to u_k
	S4 Reading = "S4" // a new node joins a domain only between two of its nodes
	S5 Reading = "S5" // at a reject, at least M permits have been issued
	S6 Reading = "S6" // the next iteration gets only the permits left in packages
	S7 Reading = "S7" // an iteration ends only when the number of nodes has doubled
)

// Readings of the distributed controller and its analysis.
const (
	D1  Reading = "D1"  // an agent that is served on the spot ends without unlocking
	D2  Reading = "D2"  // an agent locks nothing on its way up
	D3  Reading = "D3"  // the serial order is the order of the answers
	D4  Reading = "D4"  // a removal takes a permit at hand, whatever its parent holds
	D5  Reading = "D5"  // an insertion leaves a climbing agent where it is
	D6  Reading = "D6"  // the reject wave goes only to the children of the moment
	D7  Reading = "D7"  // a request is rejected at a reject node without waiting for its lock
	D8  Reading = "D8"  // an insertion keeps its meaning while it waits
	D9  Reading = "D9"  // a remover walks all the way down to unlock
	D10 Reading = "D10" // an agent walks three times the distance
	D11 Reading = "D11" // messages are within a constant factor of moves
)
