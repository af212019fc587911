apiVersion: v2
name: glassplane
description: Learn Kubernetes on a simulated cluster, with the real kubectl
type: application
version: 0.1.0
# The preStop hook's sleep action needs 1.30.
kubeVersion: ">=1.30.0-0"
