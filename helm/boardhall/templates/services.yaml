apiVersion: v1
kind: Service
metadata:
  {{- include "boardhall.metadata" (list . "" "server") | nindent 2 }}
  {{- with .Values.service.annotations }}
  annotations:
    {{- toYaml . | nindent 4 }}
  {{- end }}
spec:
  type: {{ .Values.service.type }}
  {{- with .Values.service.externalTrafficPolicy }}
  externalTrafficPolicy: {{ . }}
  {{- end }}
  selector:
    {{- include "boardhall.selector" (list . "server") | nindent 4 }}
  ports:
    - { name: http, port: {{ .Values.service.httpPort }}, targetPort: http, appProtocol: kubernetes.io/ws }
    - { name: grpc, port: {{ .Values.service.grpcPort }}, targetPort: grpc, appProtocol: kubernetes.io/h2c }
---
# One address for each replica: for gRPC clients that balance by themselves, and for Prometheus.
apiVersion: v1
kind: Service
metadata:
  {{- include "boardhall.metadata" (list . "-headless" "server") | nindent 2 }}
spec:
  clusterIP: None
  selector:
    {{- include "boardhall.selector" (list . "server") | nindent 4 }}
  ports:
    - { name: grpc, port: 50051, targetPort: grpc, appProtocol: kubernetes.io/h2c }
    - { name: metrics, port: 9464, targetPort: metrics }
