# Short definitions of the Gateway API's kinds. They have only the fields that the add-on acts on,
# so kubectl rejects a field that would do nothing here.
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gatewayclasses.gateway.networking.k8s.io
  annotations: {api-approved.kubernetes.io: "unapproved, a subset for teaching"}
spec:
  group: gateway.networking.k8s.io
  scope: Cluster
  names: {kind: GatewayClass, plural: gatewayclasses, singular: gatewayclass, shortNames: [gc], categories: [gateway-api]}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    additionalPrinterColumns:
    - {name: Controller, type: string, jsonPath: .spec.controllerName}
    - {name: Accepted, type: string, jsonPath: '.status.conditions[?(@.type=="Accepted")].status'}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        description: A GatewayClass names the controller that runs the Gateways of that class.
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [controllerName]
            properties:
              controllerName: {type: string, minLength: 1, maxLength: 253, description: The controller that acts on this class.}
              description: {type: string, maxLength: 64}
          status: {type: object, x-kubernetes-preserve-unknown-fields: true, description: Whether the controller has accepted the class.}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: gateways.gateway.networking.k8s.io
  annotations: {api-approved.kubernetes.io: "unapproved, a subset for teaching"}
spec:
  group: gateway.networking.k8s.io
  scope: Namespaced
  names: {kind: Gateway, plural: gateways, singular: gateway, shortNames: [gtw], categories: [gateway-api]}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    additionalPrinterColumns:
    - {name: Class, type: string, jsonPath: .spec.gatewayClassName}
    - {name: Address, type: string, jsonPath: '.status.addresses[*].value'}
    - {name: Programmed, type: string, jsonPath: '.status.conditions[?(@.type=="Programmed")].status'}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        description: A Gateway asks for a proxy with an address and some open ports. Routes attach to it.
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            required: [gatewayClassName, listeners]
            properties:
              gatewayClassName: {type: string, minLength: 1, maxLength: 253, description: The GatewayClass whose controller is to run it.}
              listeners:
                description: The ports to open.
                type: array
                minItems: 1
                maxItems: 64
                x-kubernetes-list-type: map
                x-kubernetes-list-map-keys: [name]
                items:
                  type: object
                  required: [name, port, protocol]
                  properties:
                    name: {type: string, minLength: 1, maxLength: 253}
                    hostname: {type: string, maxLength: 253, pattern: '^(\*\.)?[a-z0-9][-a-z0-9.]*$', description: Takes only requests for this host.}
                    port: {type: integer, format: int32, minimum: 1, maximum: 65535}
                    protocol: {type: string, maxLength: 255, description: HTTP or HTTPS.}
                    tls:
                      type: object
                      properties:
                        mode: {type: string, enum: [Terminate], default: Terminate}
                        certificateRefs:
                          type: array
                          maxItems: 64
                          items:
                            type: object
                            required: [name]
                            properties:
                              group: {type: string, default: ""}
                              kind: {type: string, default: Secret}
                              namespace: {type: string, maxLength: 63}
                              name: {type: string, maxLength: 253}
                    allowedRoutes:
                      description: Which namespaces may attach routes.
                      type: object
                      default: {namespaces: {from: Same}}
                      properties:
                        kinds:
                          type: array
                          maxItems: 8
                          items:
                            type: object
                            required: [kind]
                            properties:
                              group: {type: string, default: gateway.networking.k8s.io}
                              kind: {type: string, enum: [HTTPRoute]}
                        namespaces:
                          type: object
                          default: {from: Same}
                          properties:
                            from: {type: string, enum: [All, Selector, Same], default: Same}
                            selector:
                              type: object
                              properties:
                                matchLabels: {type: object, additionalProperties: {type: string}}
                                matchExpressions:
                                  type: array
                                  items:
                                    type: object
                                    required: [key, operator]
                                    properties:
                                      key: {type: string}
                                      operator: {type: string}
                                      values: {type: array, items: {type: string}}
          status:
            description: Its address, and what the controller made of it and of each listener.
            type: object
            x-kubernetes-preserve-unknown-fields: true
            default:
              conditions:
              - {type: Accepted, status: Unknown, reason: Pending, message: Waiting for controller, lastTransitionTime: "1970-01-01T00:00:00Z"}
              - {type: Programmed, status: Unknown, reason: Pending, message: Waiting for controller, lastTransitionTime: "1970-01-01T00:00:00Z"}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: httproutes.gateway.networking.k8s.io
  annotations: {api-approved.kubernetes.io: "unapproved, a subset for teaching"}
spec:
  group: gateway.networking.k8s.io
  scope: Namespaced
  names: {kind: HTTPRoute, plural: httproutes, singular: httproute, categories: [gateway-api]}
  versions:
  - name: v1
    served: true
    storage: true
    subresources: {status: {}}
    additionalPrinterColumns:
    - {name: Hostnames, type: string, jsonPath: .spec.hostnames}
    - {name: Age, type: date, jsonPath: .metadata.creationTimestamp}
    schema:
      openAPIV3Schema:
        description: An HTTPRoute sends the requests that reach a Gateway on to Services.
        type: object
        required: [spec]
        properties:
          spec:
            type: object
            properties:
              parentRefs:
                description: The Gateways to attach to.
                type: array
                maxItems: 32
                items:
                  type: object
                  required: [name]
                  properties:
                    group: {type: string, default: gateway.networking.k8s.io}
                    kind: {type: string, default: Gateway}
                    namespace: {type: string, maxLength: 63}
                    name: {type: string, maxLength: 253}
                    sectionName: {type: string, maxLength: 253, description: The name of one listener.}
                    port: &port {type: integer, format: int32, minimum: 1, maximum: 65535}
              hostnames:
                description: The hosts that it is for. Without any it is for all.
                type: array
                maxItems: 16
                items: {type: string, maxLength: 253, pattern: '^(\*\.)?[a-z0-9][-a-z0-9.]*$'}
              rules:
                type: array
                maxItems: 16
                default: [{matches: [{path: {type: PathPrefix, value: /}}]}]
                items:
                  type: object
                  properties:
                    name: {type: string, maxLength: 253}
                    matches:
                      description: The rule takes a request that fits any one of these.
                      type: array
                      maxItems: 64
                      default: [{path: {type: PathPrefix, value: /}}]
                      items:
                        type: object
                        properties:
                          path:
                            type: object
                            default: {type: PathPrefix, value: /}
                            properties:
                              type: {type: string, enum: [Exact, PathPrefix], default: PathPrefix}
                              value: {type: string, maxLength: 1024, pattern: ^/, default: /}
                          method: {type: string, enum: [GET, HEAD, POST, PUT, DELETE, CONNECT, OPTIONS, TRACE, PATCH]}
                          headers: &compared
                            type: array
                            maxItems: 16
                            items:
                              type: object
                              required: [name, value]
                              properties:
                                type: {type: string, enum: [Exact], default: Exact}
                                name: {type: string, minLength: 1, maxLength: 256}
                                value: {type: string, minLength: 1, maxLength: 1024}
                          queryParams: *compared
                    filters:
                      type: array
                      maxItems: 16
                      items:
                        type: object
                        required: [type]
                        properties:
                          type: {type: string, enum: [RequestHeaderModifier, RequestRedirect, URLRewrite]}
                          requestHeaderModifier:
                            type: object
                            properties:
                              set: &headers
                                type: array
                                maxItems: 16
                                items:
                                  type: object
                                  required: [name, value]
                                  properties:
                                    name: {type: string, minLength: 1, maxLength: 256}
                                    value: {type: string, maxLength: 1024}
                              add: *headers
                              remove: {type: array, maxItems: 16, items: {type: string}}
                          urlRewrite:
                            type: object
                            properties:
                              hostname: {type: string, maxLength: 253}
                              path: &newPath
                                type: object
                                required: [type]
                                properties:
                                  type: {type: string, enum: [ReplaceFullPath, ReplacePrefixMatch]}
                                  replaceFullPath: {type: string, maxLength: 1024}
                                  replacePrefixMatch: {type: string, maxLength: 1024}
                          requestRedirect:
                            type: object
                            properties:
                              scheme: {type: string, enum: [http, https]}
                              hostname: {type: string, maxLength: 253}
                              port: *port
                              path: *newPath
                              statusCode: {type: integer, enum: [301, 302, 303, 307, 308], default: 302}
                    backendRefs:
                      description: The Services that share the requests, in proportion to their weights.
                      type: array
                      maxItems: 16
                      items:
                        type: object
                        required: [name, port]
                        properties:
                          group: {type: string, default: ""}
                          kind: {type: string, default: Service}
                          namespace: {type: string, maxLength: 63}
                          name: {type: string, maxLength: 253}
                          port: *port
                          weight: {type: integer, format: int32, minimum: 0, maximum: 1000000, default: 1}
          status: {type: object, x-kubernetes-preserve-unknown-fields: true, description: What each Gateway's controller made of the route.}
---
apiVersion: apiextensions.k8s.io/v1
kind: CustomResourceDefinition
metadata:
  name: referencegrants.gateway.networking.k8s.io
  annotations: {api-approved.kubernetes.io: "unapproved, a subset for teaching"}
spec:
  group: gateway.networking.k8s.io
  scope: Namespaced
  names: {kind: ReferenceGrant, plural: referencegrants, singular: referencegrant, shortNames: [refgrant], categories: [gateway-api]}
  versions:
  - name: v1
    served: true
    storage: true
    schema: &grant
      openAPIV3Schema:
        description: A ReferenceGrant lets routes or Gateways in other namespaces refer to objects in this one.
        type: object
        properties:
          spec:
            type: object
            required: [from, to]
            properties:
              from:
                type: array
                maxItems: 16
                items:
                  type: object
                  required: [group, kind, namespace]
                  properties: {group: {type: string}, kind: {type: string}, namespace: {type: string}}
              to:
                type: array
                maxItems: 16
                items:
                  type: object
                  required: [group, kind]
                  properties: {group: {type: string}, kind: {type: string}, name: {type: string}}
  - {name: v1beta1, served: true, storage: false, schema: *grant}
