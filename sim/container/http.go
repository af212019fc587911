package container

import (
	"cmp"
	"fmt"
	"net/http"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"
	"time"

	corev1 "k8s.io/api/core/v1"

	"glassplane/sim/network"
)

// listener returns the server that has a port open in a pod.
func (s *State) listener(pod *corev1.Pod, port int) (*Container, *server) {
	if box := s.sandbox(pod); box != nil {
		for _, c := range box.Containers {
			for i := range c.Servers {
				if server := &c.Servers[i]; server.Opens.IsZero() && slices.Contains(server.Ports, port) {
					return c, server
				}
			}
		}
	}
	return nil, nil
}

// portTaken leaves generic servers out, whose ports are only a guess.
func (s *State) portTaken(pod *corev1.Pod, port int) bool {
	return slices.ContainsFunc(s.sandbox(pod).Containers, func(c *Container) bool {
		return !c.image.Generic && slices.ContainsFunc(c.Servers, func(other server) bool { return slices.Contains(other.Ports, port) })
	})
}

// Listener implements network.Servers. Of the images' servers, only DNS and generic ones take UDP.
func (r *Runtime) Listener(pod *corev1.Pod, port int, protocol corev1.Protocol) (network.Listener, bool) {
	c, s := r.listener(pod, port)
	if s == nil || protocol == corev1.ProtocolUDP && port != 53 && !c.image.Generic {
		return network.Listener{}, false
	}
	return network.Listener{Container: c.Name, Loopback: s.Loopback}, true
}

// Steady reports whether the answers on a port can change only when the pod's Version does.
func (s *State) Steady(pod *corev1.Pod, port int) bool {
	c, server := s.listener(pod, port)
	if server == nil {
		return true
	}
	for _, page := range server.model.Pages {
		if page.FailsAfter.Duration > 0 {
			return false
		}
	}
	return server.Options["root"] == "" || !c.SharesFiles()
}

// Answer implements network.Servers.
func (r *Runtime) Answer(pod *corev1.Pod, port int, client string, request network.HTTPRequest) (network.Response, bool) {
	if _, s := r.listener(pod, port); s == nil || len(s.model.Pages) == 0 && s.Options["root"] == "" && s.Options["text"] == "" {
		return network.Response{}, false
	}
	r.edit(pod)
	c, s := r.listener(pod, port)
	target, _, _ := strings.Cut(request.Target, "?")
	if unescaped, err := url.PathUnescape(target); err == nil {
		target = unescaped
	}
	target = path.Clean("/" + target)
	values := []string{"client", client, "path", target, "request", request.Method + " " + request.Target + " HTTP/1.1", "agent", cmp.Or(request.Header.Get("User-Agent"), "-")}

	status, body := r.page(pod, c, s, target, values)
	if status >= http.StatusBadRequest {
		body = errorPage(status, s.model.Header)
	}
	response := network.Response{Status: status, Body: []byte(body), Header: http.Header{
		"Date": {r.Now.Format(http.TimeFormat)}, "Content-Length": {strconv.Itoa(len(body))}, "Content-Type": {"text/plain; charset=utf-8"},
	}}
	if s.model.Header != "" {
		response.Header.Set("Server", s.model.Header)
	}
	if strings.HasPrefix(body, "<") || s.Options["root"] != "" && (path.Ext(target) == "" || path.Ext(target) == ".html") {
		response.Header.Set("Content-Type", "text/html")
	}
	if request.Method == http.MethodHead {
		response.Body = nil
	}
	r.say(c, s, s.model.Log.Access, append(values, "status", strconv.Itoa(status), "bytes", strconv.Itoa(len(response.Body)))...)

	response.Took = s.model.CPUPerRequest.Duration
	c.load.add(r.Now, response.Took)
	if c.CPULimit > 0 && c.CPULimit < 1000 {
		response.Took = response.Took * 1000 / time.Duration(c.CPULimit) // It is throttled.
	}
	return response, true
}

func (r *Runtime) page(pod *corev1.Pod, c *Container, s *server, target string, values []string) (int, string) {
	page, found := s.model.Pages[target]
	if !found {
		page, found = s.model.Pages["*"]
	}
	switch {
	case found && page.FailsAfter.Duration > 0 && r.Now.Sub(s.Started) >= page.FailsAfter.Duration:
		return http.StatusInternalServerError, ""
	case found:
		return cmp.Or(page.Status, http.StatusOK), s.fill(page.Body, c.tag, c.Env, r.Now, values...)
	case s.Options["text"] != "":
		return http.StatusOK, s.Options["text"]
	case s.Options["root"] == "":
		return http.StatusNotFound, ""
	}
	view, name, missing := view{r, pod, c}, path.Join(s.Options["root"], target), http.StatusNotFound
	if file, err := view.stat(name); err == nil && file.Folder {
		name, missing = path.Join(name, "index.html"), http.StatusForbidden
	}
	data, err := view.read(name)
	if err != nil {
		return missing, ""
	}
	return http.StatusOK, data
}

func errorPage(status int, server string) string {
	title := fmt.Sprintf("%d %s", status, http.StatusText(status))
	if server == "" {
		return title + "\n"
	}
	return fmt.Sprintf("<html>\n<head><title>%s</title></head>\n<body>\n<center><h1>%[1]s</h1></center>\n<hr><center>%s</center>\n</body>\n</html>\n", title, server)
}
