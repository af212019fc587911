package scheduler

import (
	"fmt"

	fwk "k8s.io/kube-scheduler/framework"

	"glassplane/sim/random"
	"glassplane/sim/trace"
)

// score fills in the rows of the nodes that fit. Each plugin gives 0 to 100, times its weight.
func (p *profile) score(d *decision, feasible []int) error {
	nodes := make([]fwk.NodeInfo, len(feasible))
	for i, row := range feasible {
		nodes[i] = p.snapshot.nodes[row]
	}
	for _, plugin := range p.scorers {
		scores, status := plugin.scoreAll(d, nodes)
		if status.IsSkip() {
			continue
		}
		if !status.IsSuccess() {
			return fmt.Errorf("running Score plugin %q: %w", plugin.Name(), status.AsError())
		}
		for i, score := range scores {
			row := &d.table.Nodes[feasible[i]]
			row.Scores = append(row.Scores, trace.Score{Plugin: plugin.Name(), Score: score.Score * plugin.weight})
			row.Total += score.Score * plugin.weight
		}
	}
	return nil
}

func (s scorer) scoreAll(d *decision, nodes []fwk.NodeInfo) (fwk.NodeScoreList, *fwk.Status) {
	if plugin, ok := s.ScorePlugin.(fwk.PreScorePlugin); ok {
		if status := plugin.PreScore(quiet, d.state, d.pod, nodes); !status.IsSuccess() {
			return nil, status
		}
	}
	scores := make(fwk.NodeScoreList, len(nodes))
	for i, node := range nodes {
		score, status := s.Score(quiet, d.state, d.pod, node)
		if !status.IsSuccess() {
			return nil, status
		}
		scores[i] = fwk.NodeScore{Name: node.Node().Name, Score: score}
	}
	if extensions := s.ScoreExtensions(); extensions != nil {
		return scores, extensions.NormalizeScore(quiet, d.state, d.pod, scores)
	}
	return scores, nil
}

// pickBest makes the node with the highest total the winner. Chance settles a tie.
func (d *decision) pickBest(feasible []int, rand *random.Source) {
	var best []trace.Candidate
	for _, i := range feasible {
		switch row := d.table.Nodes[i]; {
		case len(best) == 0 || row.Total > best[0].Total:
			best = []trace.Candidate{row}
		case row.Total == best[0].Total:
			best = append(best, row)
		}
	}
	if len(best) == 1 {
		d.table.Winner, d.why = best[0].Node, fmt.Sprintf("which scored highest of the %d nodes that fit", len(feasible))
		return
	}
	d.table.Winner = best[rand.IntN(len(best))].Node
	d.why = fmt.Sprintf("picked at random from the %d nodes that tied for the best score", len(best))
}
