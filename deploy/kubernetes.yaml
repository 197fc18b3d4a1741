# NOT RUN: see kustomization.yaml. Clients connect to http://browser.tabwarden.svc:8930/mcp.
apiVersion: apps/v1
kind: StatefulSet
metadata:
  name: tabwarden
spec:
  # Each needs a server line in haproxy.cfg.
  replicas: 2
  serviceName: replicas
  podManagementPolicy: Parallel
  selector:
    matchLabels: { app: tabwarden }
  template:
    metadata:
      labels: { app: tabwarden }
    spec:
      # Service links could add TABWARDEN_ variables, and an unknown one stops the start.
      enableServiceLinks: false
      automountServiceAccountToken: false
      terminationGracePeriodSeconds: 35
      containers:
        - name: server
          image: tabwarden-mcp
          env:
            - { name: TABWARDEN_ALLOW_HOST, value: docs.example.com }
            - { name: TABWARDEN_SERVER_NAME, value: browser.tabwarden.svc }
            - { name: TABWARDEN_MAX_SESSIONS, value: "20" }
            - name: TABWARDEN_REPLICA
              valueFrom:
                fieldRef: { fieldPath: metadata.name }
            - name: TABWARDEN_TOKEN
              valueFrom:
                secretKeyRef: { name: tabwarden, key: token }
          ports:
            - { name: mcp, containerPort: 8931 }
          readinessProbe:
            httpGet: { path: /healthz, port: mcp }
          # Not /healthz: a restart does not mend a browser that cannot start.
          livenessProbe:
            tcpSocket: { port: mcp }
            timeoutSeconds: 10
          resources:
            requests: { cpu: "2", memory: 4Gi }
            limits: { memory: 8Gi }
          securityContext:
            runAsNonRoot: true
            allowPrivilegeEscalation: false
            capabilities: { drop: [ALL] }
            # No seccomp profile is named. RuntimeDefault forbids the user namespaces of Chromium's sandbox, and
            # Pod Security's baseline level refuses Unconfined. Where the nodes default to RuntimeDefault, or for
            # the restricted level, name a Localhost profile that allows clone, unshare and chroot.
          volumeMounts:
            - { name: scratch, mountPath: /tmp }
      volumes:
        - name: scratch
          emptyDir: { sizeLimit: 4Gi }
---
apiVersion: v1
kind: Service
metadata:
  name: replicas
spec:
  clusterIP: None
  # HAProxy checks health itself, and a draining replica must keep its name.
  publishNotReadyAddresses: true
  selector: { app: tabwarden }
  ports:
    - { name: mcp, port: 8931 }
---
apiVersion: apps/v1
kind: Deployment
metadata:
  name: balancer
spec:
  replicas: 1
  selector:
    matchLabels: { app: balancer }
  template:
    metadata:
      labels: { app: balancer }
    spec:
      automountServiceAccountToken: false
      containers:
        - name: haproxy
          image: haproxy:2.8
          env:
            - { name: LISTEN, value: ":8930" }
            - { name: RESOLVE_REPLICAS, value: "1" }
            - { name: REPLICA_0, value: "tabwarden-0.replicas.tabwarden.svc.cluster.local:8931" }
            - { name: REPLICA_1, value: "tabwarden-1.replicas.tabwarden.svc.cluster.local:8931" }
          ports:
            - { name: mcp, containerPort: 8930 }
          readinessProbe:
            tcpSocket: { port: mcp }
          volumeMounts:
            - { name: config, mountPath: /usr/local/etc/haproxy }
      volumes:
        - name: config
          configMap: { name: balancer }
---
apiVersion: v1
kind: Service
metadata:
  name: browser
spec:
  selector: { app: balancer }
  ports:
    - { name: mcp, port: 8930 }
