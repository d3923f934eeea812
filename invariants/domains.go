package invariants

import (
	"cmp"
	"slices"

	"example.com/turnstile/model"
)

// The domain invariants of Section 3.2.
var (
	DomainSize     = NewClaim("domain-size", "Claim 3.1", "The domain of a level-k package has 2^(k-1) psi nodes.")
	DomainDisjoint = NewClaim("domain-disjoint", "Claim 3.1", "The domains of one level are disjoint.")
	DomainPath     = NewClaim("domain-path", "Claim 3.1", "The existing nodes of a domain form a path that hangs from a child of its host.")
)

// domains is the ghost state of one account. Each event is checked where it acts, in time
// proportional to its moves; audit checks everything.
type domains struct {
	verdict  *Verdict
	scenario *model.Scenario
	tree     *model.Tree
	reading  model.Reading
	psi      int64
	span     int

	all    []domain        // from index 1, in the order formed
	first  int32           // earlier ones went with a changeover
	levels [][]int32       // by level and node: the domain that it is in, which may be stale
	hosted map[shelf]int32 // one of the packages there, which may be stale
	hosts  []bool          // by node: it has had a package, which spares the others a search of hosted
}

type domain struct {
	level         uint8
	cancelled     bool
	host          model.NodeID // where the package was left; removals may have moved it up since
	bottom        model.NodeID
	live, deleted int32
	next          int32 // in the ring of its level's packages at its host
}

// shelf is where a node keeps its packages of one level.
type shelf struct {
	node  model.NodeID
	level int32
}

func (d *domains) reset(c *Structure) {
	*d = domains{verdict: c.verdict, scenario: c.scenario, tree: &c.tree, reading: c.reading, span: c.span,
		all: model.Reuse(d.all, 1), levels: d.levels[:0], hosted: d.hosted, hosts: model.Reuse(d.hosts, c.span)}
	if clear(d.hosted); d.hosted == nil {
		d.hosted = map[shelf]int32{}
	}
}

// restart cancels every package.
func (d *domains) restart(psi int64) { d.psi, d.first = psi, int32(len(d.all)) }

func (d *domains) exists(id int32) bool { return id >= d.first && !d.all[id].cancelled }

func (d *domains) size(level uint8) int64 { return d.psi << level / 2 }

func (d *domains) level(k uint8) []int32 {
	for n := len(d.levels); n <= int(k); n++ {
		d.levels = slices.Grow(d.levels, 1)[:n+1]
		d.levels[n] = model.Reuse(d.levels[n], d.span)
	}
	return d.levels[k]
}

func (d *domains) hostOf(p *domain) model.NodeID {
	if !d.tree.Exists(p.host) {
		p.host = d.tree.Parent(p.host)
	}
	return p.host
}

// form is Cases 3 and 4: a package left at host gets the nodes just below it. below is the path
// from the request's node up to a child of host.
func (d *domains) form(level uint8, host model.NodeID, below []model.NodeID) {
	size := d.size(level)
	if int64(len(below)) < size {
		d.verdict.Fail(DomainSize, "the level-%d package left at %d has room for a domain of %d nodes, not %d",
			level, d.scenario.ID(host), len(below), size)
		size = int64(len(below))
	}
	id, owners, bottom := int32(len(d.all)), d.level(level), model.None
	if below = below[int64(len(below))-size:]; size > 0 {
		bottom = below[0]
	}
	d.all = append(d.all, domain{level: level, host: host, bottom: bottom, live: int32(size), next: id})
	other := int32(0) // neighbours mostly had one owner
	for _, v := range below {
		if owners[v] != other {
			if other = owners[v]; d.exists(other) {
				d.verdict.Fail(DomainDisjoint, "node %d is in the domains of the level-%d packages at %d and at %d",
					d.scenario.ID(v), level, d.scenario.ID(host), d.scenario.ID(d.hostOf(&d.all[other])))
			}
		}
		owners[v] = id
	}
	d.host(shelf{host, int32(level)}, id)
}

// host adds a ring of packages to those on a shelf.
func (d *domains) host(at shelf, ring int32) {
	if held := d.hosted[at]; d.exists(held) {
		d.all[held].next, d.all[ring].next = d.all[ring].next, d.all[held].next
		d.verdict.Marks.Reach(twoOfALevel)
	}
	d.hosted[at], d.hosts[at.node] = ring, true
}

// take cancels the domain of a package that leaves v.
func (d *domains) take(level uint8, v model.NodeID) {
	held := d.hosted[shelf{v, int32(level)}]
	if !d.exists(held) {
		d.verdict.Fail(Conservation, "a level-%d package is taken from node %d, which has none", level, d.scenario.ID(v))
		return
	}
	taken := &d.all[d.all[held].next]
	d.all[held].next, taken.cancelled = taken.next, true
}

// insert is Case 6. The new node x enters every domain that its child is in, even
// just below the host (erratum S4), and the bottom node leaves.
func (d *domains) insert(x, child model.NodeID) {
	for _, owners := range d.levels {
		id := owners[child]
		if !d.exists(id) {
			continue
		}
		p, inside := &d.all[id], owners[d.tree.Parent(x)] == id
		d.verdict.Marks.ReachIf(inside, insertedInDomain)
		d.verdict.Marks.ReachIf(!inside, insertedBelowHost)
		if inside || d.reading != model.S4 {
			owners[x], owners[p.bottom] = id, 0
			p.bottom = d.tree.Parent(p.bottom)
		}
		d.checkHangs(owners, x)
		d.checkHangs(owners, child)
	}
}

// checkHangs checks that a node of a domain hangs from another, or from the host.
func (d *domains) checkHangs(owners []int32, v model.NodeID) {
	if id, parent := owners[v], d.tree.Parent(v); d.exists(id) && owners[parent] != id {
		if p := &d.all[id]; parent != d.hostOf(p) {
			d.verdict.Fail(DomainPath, "node %d is in the domain of the level-%d package at %d, but its parent %d is neither in it nor its host",
				d.scenario.ID(v), p.level, d.scenario.ID(p.host), d.scenario.ID(parent))
		}
	}
}

// remove is Case 7: a deleted node stays in its domains.
func (d *domains) remove(u model.NodeID) {
	for _, owners := range d.levels {
		if id := owners[u]; d.exists(id) {
			p := &d.all[id]
			if p.live, p.deleted = p.live-1, p.deleted+1; p.bottom == u {
				p.bottom = d.tree.Parent(u)
			}
			d.verdict.Marks.Reach(removedInDomain)
			d.verdict.Marks.ReachIf(p.live == 0, domainAllDeleted)
		}
	}
}

// hand moves the packages of one level from the removed node u to its parent.
func (d *domains) hand(level uint8, u, parent model.NodeID) {
	from := shelf{u, int32(level)}
	if ring := d.hosted[from]; d.exists(ring) && parent == d.tree.Parent(u) {
		delete(d.hosted, from)
		d.host(shelf{parent, from.level}, ring)
	}
}

// checkVacated checks that no domain hangs from the removed node u.
func (d *domains) checkVacated(u model.NodeID) {
	for level := int32(0); d.hosts[u] && int(level) < len(d.levels); level++ {
		if d.exists(d.hosted[shelf{u, level}]) {
			d.verdict.Fail(DomainPath, "node %d is removed, and its level-%d package does not move to its parent", d.scenario.ID(u), level)
		}
	}
}

// covers tells whether v is in some domain.
func (d *domains) covers(v model.NodeID) bool {
	return slices.ContainsFunc(d.levels, func(owners []int32) bool { return d.exists(owners[v]) })
}

// audit checks every domain against an engine's own tree, and appends the packages to list in a
// snapshot's order.
func (d *domains) audit(s *model.Snapshot, list []model.MobilePackage) []model.MobilePackage {
	for id := d.first; int(id) < len(d.all); id++ {
		p := &d.all[id]
		if p.cancelled {
			continue
		}
		host, v, steps := d.hostOf(p), p.bottom, int32(0)
		list = append(list, model.MobilePackage{Node: host, Level: int32(p.level)})
		for owners := d.levels[p.level]; steps < p.live && v >= 0 && owners[v] == id; steps++ {
			v = s.Nodes[v].Parent
		}
		if p.live > 0 && (steps < p.live || v != host) {
			d.verdict.Fail(DomainPath, "the domain of the level-%d package at %d is not a path that hangs from it", p.level, d.scenario.ID(host))
		}
	}
	slices.SortFunc(list, func(a, b model.MobilePackage) int { return cmp.Or(int(a.Node-b.Node), int(a.Level-b.Level)) })
	return list
}

// Domain is the existing nodes, from the bottom up, that the proof sets aside for one mobile package.
type Domain struct {
	Host  model.NodeID
	Level int
	Nodes []model.NodeID
	// Deleted counts the nodes that are gone but still belong to it.
	Deleted int
}

// Domains lists the domains of the Permits account as they are now.
func (c *Structure) Domains() (list []Domain) {
	d := &c.accounts[model.Permits].domains
	for id := d.first; int(id) < len(d.all); id++ {
		if p := &d.all[id]; !p.cancelled {
			out := Domain{Host: d.hostOf(p), Level: int(p.level), Deleted: int(p.deleted)}
			for v := p.bottom; v != model.None && len(out.Nodes) < int(p.live); v = d.tree.Parent(v) {
				out.Nodes = append(out.Nodes, v)
			}
			list = append(list, out)
		}
	}
	return list
}
