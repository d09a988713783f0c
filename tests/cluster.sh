#!/usr/bin/env bash
# Two machines on one disk: two mounts of a real GlusterFS volume, which cache and lock apart as two machines do.
# The servers, the network and the mounts live in namespaces that end with this script. It needs root.
#
#   tests/cluster.sh [ROUNDS]
set -euo pipefail
cd "$(dirname "$0")/.."
source scripts/env.sh
python=$HFCACHE_TOOLS/python/bin/python

if [[ -z ${HFCACHE_CLUSTER:-} ]]; then
    source tests/support/shell.sh
    need glusterd gluster mount.glusterfs ip unshare nginx openssl "$python" /dev/fuse
    if ((EUID != 0)); then
        [[ -z ${CI:-} ]] || fail "it needs root"
        echo "SKIPPED $0: it needs root"
        exit
    fi
    [[ -n ${HFCACHE:-} ]] || quietly "${CARGO:-cargo}" build --bin hfcache
    HFCACHE=${HFCACHE:-$CARGO_TARGET_DIR/debug/hfcache} HFCACHE_CLUSTER=$scratch \
        unshare --net --mount --uts --pid --fork --mount-proc --kill-child tests/cluster.sh "$@"
    exit
fi

top=$HFCACHE_CLUSTER
hostname store
ip link set lo up
# GlusterFS refuses a loopback address.
ip link add cluster type bridge
ip addr add 10.77.0.1/24 dev cluster
ip link set cluster up
printf '127.0.0.1 localhost\n10.77.0.1 store\n' >"$top/hosts"
mount --bind "$top/hosts" /etc/hosts
for folder in /var/lib/glusterd /var/log/glusterfs /run; do
    mkdir -p "$top/system$folder" "$folder"
    mount --bind "$top/system$folder" "$folder"
done

mkdir "$top"/{brick1,brick2,first,second}
glusterd
gluster --mode=script volume create models store:"$top/brick1" store:"$top/brick2" force >/dev/null
gluster --mode=script volume start models >/dev/null
for machine in first second; do mount -t glusterfs store:/models "$top/$machine"; done

PYTHONPATH=tests/support "$python" -B tests/cluster/rounds.py "$HFCACHE" "$top" "${1:-50}" "$top"/{first,second}/hub
