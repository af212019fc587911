# A certificate request is approved or denied for good. No signer answers to the name used here.
$ cat > csr.yaml <<EOF
> apiVersion: certificates.k8s.io/v1
> kind: CertificateSigningRequest
> metadata: {name: jane}
> spec:
>   signerName: example.com/people
>   expirationSeconds: 86400
>   usages: [client auth]
>   username: somebody-else
>   request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHak1GY0NBUUF3SkRFTk1Bc0dBMVVFQXd3RWFtRnVaVEVUTUJFR0ExVUVDZ3dLWkdWMlpXeHZjR1Z5Y3pBcQpNQVVHQXl0bGNBTWhBSDY5OU10b1M0ZXp5bkZkc2RXNFR1Q1F5MG44SDdQQVBORVA1eEZYSSt5MW9BQXdCUVlECksyVndBMEVBclFCamxlSlVxS0lXcmhGRzFmU0ZMN1pKTzVuZ1ViYXBzS0hZanAxTmRTUU9PaE9kRDVGZS9Ja04KWGhXOGptSW92Z3lwcDlMbytraTZpN1dQejR5WkJRPT0KLS0tLS1FTkQgQ0VSVElGSUNBVEUgUkVRVUVTVC0tLS0tCg==
> EOF
> kubectl create -f csr.yaml -o jsonpath='{.spec.username} {.spec.groups}'
  admin ["system:masters","system:authenticated"]
$ kubectl get csr
  NAME  AGE  SIGNERNAME  REQUESTOR  REQUESTEDDURATION  CONDITION
  jane  <age>  example.com/people  admin  24h  Pending
$ kubectl describe csr jane
  Name:  jane
  Labels:  <none>
  Annotations:  <none>
  CreationTimestamp:  <time>
  Requesting User:  admin
  Signer:  example.com/people
  Requested Duration:  24h
  Status:  Pending
  Subject:
           Common Name:  jane
           Serial Number:
           Organization:  developers
  Events:  <none>
$ kubectl certificate approve jane
> kubectl get csr jane -o jsonpath='{range .status.conditions[*]}{.type}={.status} {.reason}: {.message}{end}'
  certificatesigningrequest.certificates.k8s.io/jane approved
  Approved=True KubectlApprove: This CSR was approved by kubectl certificate approve.
$ kubectl certificate deny jane
  error: certificate signing request "jane" is already Approved
[1]
$ sed 's/name: jane/name: refused/' csr.yaml | kubectl create -f -
> kubectl certificate deny refused
> kubectl get csr
  certificatesigningrequest.certificates.k8s.io/refused created
  certificatesigningrequest.certificates.k8s.io/refused denied
  NAME  AGE  SIGNERNAME  REQUESTOR  REQUESTEDDURATION  CONDITION
  jane  <age>  example.com/people  admin  24h  Approved
  refused  <age>  example.com/people  admin  24h  Denied
$ kubectl patch csr jane -p '{"spec":{"usages":["server auth"]}}' -o jsonpath='{.spec.usages}'
  ["client auth"]
$ sed 's/name: jane/name: empty/; s/request: .*/request: bm9uc2Vuc2U=/' csr.yaml | kubectl create -f -
  The CertificateSigningRequest "empty" is invalid: spec.request: Invalid value: "bm9uc2Vuc2U=": PEM block type must be CERTIFICATE REQUEST
[1]
$ sed 's/name: jane/name: brief/; s/86400/60/' csr.yaml | kubectl create -f -
  The CertificateSigningRequest "brief" is invalid: spec.expirationSeconds: Invalid value: 60: may not specify a duration less than 600 seconds (10 minutes)
[1]

# Nobody may ask the cluster's own signer to put them in system:masters.
$ sed 's/name: jane/name: root/; s|example.com/people|kubernetes.io/kube-apiserver-client|; s,request: .*,request: LS0tLS1CRUdJTiBDRVJUSUZJQ0FURSBSRVFVRVNULS0tLS0KTUlHbk1Gc0NBUUF3S0RFTk1Bc0dBMVVFQXd3RWNtOXZkREVYTUJVR0ExVUVDZ3dPYzNsemRHVnRPbTFoYzNSbApjbk13S2pBRkJnTXJaWEFESVFEWXJqdGFxNTBkRkdwL2FwK2tmdTZMbDVBTXRtV3pwSE41WG1la2dPNnVFS0FBCk1BVUdBeXRsY0FOQkFHMlE2TjA2VUJyUUM1K0dDbnhCeVVaeTJ2eElPckZJR2xTK21yMDhhY2V5TUZwaEQzSlEKaGNpSkdFckEwM0lPYlVLRmFRa2dTQ3RXNkJYNkFLbE83d0k9Ci0tLS0tRU5EIENFUlRJRklDQVRFIFJFUVVFU1QtLS0tLQo=,' csr.yaml | kubectl create -f -
  Error from server (Forbidden): error when creating "STDIN": certificatesigningrequests.certificates.k8s.io "root" is forbidden: use of kubernetes.io/kube-apiserver-client signer with system:masters group is not allowed
[1]

# Approving takes a right to the signer as well as to the request.
$ sed 's/name: jane/name: waiting/' csr.yaml | kubectl create -f -
> kubectl create clusterrole approver --verb=get,update --resource=certificatesigningrequests,certificatesigningrequests/approval
> kubectl create clusterrolebinding approver --clusterrole=approver --user=ann
  certificatesigningrequest.certificates.k8s.io/waiting created
  clusterrole.rbac.authorization.k8s.io/approver created
  clusterrolebinding.rbac.authorization.k8s.io/approver created
~ kubectl certificate approve waiting --as=ann
  Error from server (Forbidden): certificatesigningrequests.certificates.k8s.io "waiting" is forbidden: user not permitted to approve requests with signerName "example.com/people"
[1]
