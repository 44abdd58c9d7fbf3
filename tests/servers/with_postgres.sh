#!/usr/bin/env bash
# Runs a command beside a throwaway PostgreSQL on loopback, named by PARAVENT_TEST_POSTGRES.
set -euo pipefail

debian=$(ls -d /usr/lib/postgresql/*/bin 2>/dev/null | sort -V | tail -1 || true)
export PATH="${debian:+$debian:}$PATH"
folder=$(mktemp -d)
port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
password=$(python3 -c 'import secrets; print(secrets.token_hex())')
echo "$password" >"$folder/password"

as_owner=()
if [ "$(id -u)" = 0 ]; then # PostgreSQL will not run as root
  chown -R postgres "$folder"
  as_owner=(runuser -u postgres --)
fi
postgresql() { (cd "$folder" && ${as_owner[@]+"${as_owner[@]}"} "$@" >/dev/null); }

trap 'postgresql pg_ctl -D data -m immediate stop; rm -rf "$folder"' EXIT
postgresql initdb -D data -U paravent -E UTF8 --locale=C.UTF-8 --auth=scram-sha-256 --pwfile=password --no-sync
postgresql pg_ctl -D data -l log -w -o "-h 127.0.0.1 -p $port -k $folder -c fsync=off" start

PARAVENT_TEST_POSTGRES="postgresql://paravent:$password@127.0.0.1:$port/postgres" "$@"
