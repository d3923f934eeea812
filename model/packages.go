package model

// Packages is what one node holds of one account.
type Packages struct {
	// Mobile counts the mobile packages of each level. Its last count is never 0.
	Mobile []int32
	// Static is the permits in static packages, pooled.
	Static int64
}

// Has tells whether there is a mobile package of this level.
func (p *Packages) Has(level int) bool { return level < len(p.Mobile) && p.Mobile[level] > 0 }

// Add puts down count mobile packages.
func (p *Packages) Add(level int, count int32) {
	for len(p.Mobile) <= level {
		p.Mobile = append(p.Mobile, 0)
	}
	p.Mobile[level] += count
}

// Take picks up one mobile package.
func (p *Packages) Take(level int) {
	p.Mobile[level]--
	for last := len(p.Mobile) - 1; last >= 0 && p.Mobile[last] == 0; last-- {
		p.Mobile = p.Mobile[:last]
	}
}

// Permits counts the permits in all the packages.
func (p *Packages) Permits(phi int64) int64 {
	sum := p.Static
	for level, count := range p.Mobile {
		sum += int64(count) * phi << level
	}
	return sum
}

// Clear cancels every package.
func (p *Packages) Clear() { p.Mobile, p.Static = p.Mobile[:0], 0 }
