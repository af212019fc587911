package quizzes

import "time"

// Exam is the shape of a certification exam.
type Exam struct {
	Name        string
	Questions   int
	Duration    time.Duration
	PassPercent int
	Domains     []Domain
}

// Domain is one weighted part of an exam's curriculum.
type Domain struct {
	ID            string
	Name          string
	WeightPercent int
	Competencies  []Competency
}

// Competency is one subject within a domain. Its ID is unique in the whole exam.
type Competency struct {
	ID   string
	Name string
}

// KCNA is the exam according to the CNCF's curriculum of November 2025. Do not change it at run time.
var KCNA = Exam{
	Name:        "Kubernetes and Cloud Native Associate",
	Questions:   60,
	Duration:    90 * time.Minute,
	PassPercent: 75,
	Domains: []Domain{
		{"fundamentals", "Kubernetes Fundamentals", 44, []Competency{
			{"core-concepts", "Core Concepts"},
			{"administration", "Administration"},
			{"scheduling", "Scheduling"},
			{"containerization", "Containerization"},
		}},
		{"orchestration", "Container Orchestration", 28, []Competency{
			{"networking", "Networking"},
			{"security", "Security"},
			{"troubleshooting", "Troubleshooting"},
			{"storage", "Storage"},
		}},
		{"delivery", "Cloud Native Application Delivery", 16, []Competency{
			{"application-delivery", "Application Delivery"},
			{"debugging", "Debugging"},
		}},
		{"architecture", "Cloud Native Architecture", 12, []Competency{
			{"observability", "Observability"},
			{"ecosystem", "Ecosystem and Principles"},
			{"community", "Community and Collaboration"},
		}},
	},
}

// Competency returns the competency with that ID and the domain that it belongs to.
func (e Exam) Competency(id string) (Competency, Domain, bool) {
	for _, domain := range e.Domains {
		for _, competency := range domain.Competencies {
			if competency.ID == id {
				return competency, domain, true
			}
		}
	}
	return Competency{}, Domain{}, false
}

// CompetencyIDs lists the competencies in the curriculum's order.
func (e Exam) CompetencyIDs() []string {
	var ids []string
	for _, domain := range e.Domains {
		for _, competency := range domain.Competencies {
			ids = append(ids, competency.ID)
		}
	}
	return ids
}
