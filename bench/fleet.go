package main

import (
	"context"
	"errors"
	"io"
	"math/rand/v2"
	"net"
	"slices"
	"sync"
	"syscall"
	"time"
)

// fleet is several replicas behind what a Kubernetes Service is: each new connection goes to any replica that is ready.
type fleet struct {
	replicas []*server
	// front has only the address that students use.
	front    *server
	listener net.Listener

	mu sync.Mutex
	// unready replicas have failed their latest probe, and leaving ones are about to be stopped.
	unready, leaving map[*server]bool
}

// startFleet starts its replicas at the same moment, on an empty database.
func startFleet(ctx context.Context, binary string, count int, db *postgres) (f *fleet, err error) {
	f = &fleet{unready: map[*server]bool{}, leaving: map[*server]bool{}}
	if f.listener, err = net.Listen("tcp", "127.0.0.1:0"); err != nil {
		return nil, err
	}
	f.front = &server{addr: f.listener.Addr().String()}
	for range count {
		s, err := newServer(binary)
		if err != nil {
			return nil, errors.Join(err, f.remove())
		}
		s.env = []string{"GLASSPLANE_DATABASE=" + db.urlFor(s.addr), "GLASSPLANE_REPLICA_ADDR=" + s.addr}
		f.replicas = append(f.replicas, s)
	}
	if err := each(count, count, func(i int) error { return f.replicas[i].start(ctx) }); err != nil {
		return nil, errors.Join(err, f.remove())
	}
	for _, s := range f.replicas {
		go f.probe(ctx, s)
	}
	go func() {
		for conn, err := f.listener.Accept(); err == nil; conn, err = f.listener.Accept() {
			go f.pass(conn)
		}
	}()
	return f, nil
}

func (f *fleet) remove() error {
	err := f.listener.Close()
	for _, s := range f.replicas {
		err = errors.Join(err, s.remove())
	}
	return err
}

func (f *fleet) mark(set map[*server]bool, s *server, value bool) {
	f.mu.Lock()
	defer f.mu.Unlock()
	set[s] = value
}

func (f *fleet) probe(ctx context.Context, s *server) {
	for sleep(ctx, time.Second) {
		probing, cancel := context.WithTimeout(ctx, 2*time.Second)
		_, err := fetch(probing, "http://"+s.addr+"/readyz")
		cancel()
		f.mark(f.unready, s, err != nil)
	}
}

func (f *fleet) pass(client net.Conn) {
	defer client.Close()
	f.mu.Lock()
	ready := slices.DeleteFunc(slices.Clone(f.replicas), func(s *server) bool { return f.unready[s] || f.leaving[s] })
	f.mu.Unlock()
	if len(ready) == 0 {
		return
	}
	replica, err := net.Dial("tcp", ready[rand.IntN(len(ready))].addr)
	if err != nil {
		return
	}
	go func() {
		_, _ = io.Copy(replica, client) // However it ends, both ends close.
		_ = replica.Close()
	}()
	_, _ = io.Copy(client, replica)
}

// roll restarts each replica in turn, as an upgrade does.
func (f *fleet) roll(ctx context.Context, whileDown func(signalled time.Time) error) error {
	for _, s := range f.replicas {
		f.mark(f.leaving, s, true)
		signalled := time.Now()
		if err := s.stop(syscall.SIGTERM); err != nil {
			return err
		}
		if err := errors.Join(whileDown(signalled), s.start(ctx)); err != nil {
			return err
		}
		f.mark(f.unready, s, false)
		f.mark(f.leaving, s, false)
	}
	return nil
}

// untilWhole waits until every replica knows of all the others, and has its database.
func (f *fleet) untilWhole(ctx context.Context) error {
	return each(len(f.replicas), 1, func(i int) error {
		return eventually(ctx, "the replicas are all there", func() bool {
			values, _ := f.replicas[i].metrics(ctx) // Without them it is not whole.
			return int(values["glassplane_replicas"]) == len(f.replicas) && values["glassplane_database_away"] == 0
		})
	})
}

func (f *fleet) usage() (all usage) {
	for _, s := range f.replicas {
		u := usageOf(s.pid)
		all = usage{all.cpu + u.cpu, all.childrenCPU + u.childrenCPU, all.memory + u.memory, all.childrenMemory + u.childrenMemory}
	}
	return all
}

func eventually(ctx context.Context, what string, holds func() bool) error {
	for deadline := time.Now().Add(patience); !holds(); {
		if !sleep(ctx, 100*time.Millisecond) || time.Now().After(deadline) {
			return errors.New("gave up waiting until " + what)
		}
	}
	return nil
}
