package model

// Reading names one rule that is followed as the paper writes it rather than as repaired, in
// order to replay an erratum. The empty reading is the repaired protocol. Each reading is
// consulted in one place.
type Reading string
