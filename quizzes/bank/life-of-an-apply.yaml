format: 1
questions:
  - id: apply-returns-when-stored
    domain: fundamentals
    competency: core-concepts
    difficulty: easy
    lesson: life-of-an-apply
    stem: "`kubectl apply -f web.yaml` prints `deployment.apps/web created` and exits. What is certain at that moment?"
    options:
      - text: The Deployment has been stored in etcd.
        correct: true
        why: The API server answers once the object has passed its checks and been stored. Everything else happens afterwards.
      - text: Each of the pods has been given a node.
        why: The scheduler works after the reply, and only once controllers have made the pods. They may stay Pending for ever.
      - text: The image has been found in its registry.
        why: The API server never contacts a registry. A wrong image shows up later, when a kubelet tries to pull it.
      - text: At least one container has started.
        why: kubectl does not wait for containers. `kubectl rollout status` is the command that waits.
