// Package seq is the sequential controller of Korman and Kutten's Section 3, with its moves
// counted. It is the reference that package dist is compared with.
//
// protocol.go is Protocol GrantOrReject in the paper's order, and iterations.go is Lemma 3.4 and
// Theorem 3.5. The package imports only model.
package seq
