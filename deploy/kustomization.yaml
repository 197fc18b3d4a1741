# NOT RUN: an API server (1.34, Pod Security level baseline) accepts these manifests, but no pod was ever started
# from them. Treat them as a starting point.
#   kubectl create namespace tabwarden
#   kubectl -n tabwarden create secret generic tabwarden --from-literal=token="$(openssl rand -hex 32)"
#   kubectl apply -k deploy
apiVersion: kustomize.config.k8s.io/v1beta1
kind: Kustomization
namespace: tabwarden
resources:
  - kubernetes.yaml
configMapGenerator:
  - name: balancer
    files:
      - haproxy.cfg
images:
  # Where you pushed the image of deploy/Dockerfile.
  - name: tabwarden-mcp
    newName: registry.example.com/tabwarden-mcp
    newTag: 0.1.0
