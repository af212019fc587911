package server

import (
	"encoding/pem"
	"errors"
	"net/http"
	"time"

	"github.com/labstack/echo/v4"
	"k8s.io/client-go/tools/clientcmd"
	"k8s.io/client-go/tools/clientcmd/api"

	"glassplane/server/database"
	"glassplane/server/site"
)

func (s *Server) listKubeconfigs(c echo.Context) error {
	issued, err := s.db.Kubeconfigs(c.Request().Context(), placeOf(c))
	if err != nil {
		return err
	}
	type entry struct {
		ID      string    `json:"id"`
		Created time.Time `json:"created"`
	}
	list := []entry{}
	for _, kubeconfig := range issued {
		list = append(list, entry{kubeconfig.ID, kubeconfig.Created})
	}
	return c.JSON(http.StatusOK, list)
}

func (s *Server) createKubeconfig(c echo.Context) error {
	ctx := c.Request().Context()
	if _, err := s.lessonOf(ctx, placeOf(c)); err != nil {
		return err
	}
	issued, err := s.db.Kubeconfigs(ctx, placeOf(c))
	if err != nil {
		return err
	}
	if len(issued) >= s.settings.Kubeconfigs {
		return site.Refuse(http.StatusConflict, "A cluster has at most %d kubeconfigs (the sandbox's limit). Revoke one first.", s.settings.Kubeconfigs)
	}
	id, token, err := s.db.CreateKubeconfig(ctx, placeOf(c))
	if err != nil {
		return err
	}

	authority := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.certificate.Leaf.Raw})
	cluster := &api.Cluster{Server: "https://" + c.Request().Host, TLSServerName: id + clusterDomain, CertificateAuthorityData: authority}
	if s.site.PublicURL != nil {
		cluster = &api.Cluster{Server: s.site.PublicURL.String() + clusterPrefix + id}
	}
	file, err := clientcmd.Write(api.Config{
		Clusters:       map[string]*api.Cluster{"glassplane": cluster},
		AuthInfos:      map[string]*api.AuthInfo{"glassplane-admin": {Token: token}},
		Contexts:       map[string]*api.Context{"glassplane": {Cluster: "glassplane", AuthInfo: "glassplane-admin"}},
		CurrentContext: "glassplane",
	})
	if err != nil {
		return err
	}
	return c.Blob(http.StatusCreated, "application/yaml", file)
}

func (s *Server) revokeKubeconfig(c echo.Context) error {
	err := s.db.RevokeKubeconfig(c.Request().Context(), placeOf(c), c.Param("id"))
	if errors.Is(err, database.ErrNotFound) {
		return site.Refuse(http.StatusNotFound, "You have no such kubeconfig.")
	}
	if err != nil {
		return err
	}
	s.outside.end(c.Param("id"))
	return c.NoContent(http.StatusNoContent)
}
