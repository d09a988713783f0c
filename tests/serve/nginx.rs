//! The recipe in `examples/serve`: two servers on one cache, behind nginx with TLS.

use std::net::{TcpListener, TcpStream};
use std::process::{Child, Command};

use crate::world::*;

struct Nginx(Child);

impl Drop for Nginx {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// Gives the endpoint too.
fn start(world: &World, servers: &[Server; 2]) -> Option<(Nginx, String)> {
    let (nginx, openssl, folder) = (tool("nginx")?, tool("openssl")?, world.home.outside("nginx"));
    std::fs::create_dir(&folder).unwrap();
    let request = "req -x509 -newkey ec -pkeyopt ec_paramgen_curve:prime256v1 -nodes -keyout key.pem -out cert.pem \
        -subj /CN=models -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE";
    run(Command::new(openssl).current_dir(&folder).args(request.split_whitespace()));

    let address = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap();
    let mut recipe = std::fs::read_to_string(checkout().join("examples/serve/nginx.conf")).unwrap();
    for (example, ours) in [
        ("10.0.0.11:8484", servers[0].address.clone()),
        ("10.0.0.12:8484", servers[1].address.clone()),
        ("listen 443", format!("listen {address}")),
        ("/etc/ssl/hfcache", folder.display().to_string()),
    ] {
        assert!(recipe.contains(example), "{example}");
        recipe = recipe.replace(example, &ours);
    }
    let folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map(|kind| format!("{kind}_temp_path {kind};"));
    let main = format!("daemon off; master_process off; pid pid; events {{}} http {{ {} {recipe} }}", folders.concat());
    write(&folder.join("nginx.conf"), main);
    let nginx =
        Nginx(Command::new(nginx).arg("-p").arg(folder).args(["-c", "nginx.conf", "-e", "log"]).spawn().unwrap());
    eventually("nginx listens", || TcpStream::connect(address).is_ok());
    Some((nginx, format!("https://{address}{}", servers[0].prefix)))
}

#[test]
fn two_servers_behind_nginx_fetch_each_file_once_and_outlive_each_other() {
    let world = world!();
    let contents: Vec<_> = (0..8).map(|seed| (format!("part{seed}.bin"), random_bytes(seed, MIB))).collect();
    let files: Vec<_> = contents.iter().map(|(name, bytes)| (name.as_str(), &bytes[..])).collect();
    world.upstream.serve(REPO, &files);
    let servers = [world.serve(""), world.serve("")];
    let Some((_nginx, endpoint)) = start(&world, &servers) else { return };
    let download = || {
        let home = Fixture::new();
        let mut client = command(&home, HFCACHE);
        client.env("HF_ENDPOINT", &endpoint).env("SSL_CERT_FILE", world.home.outside("nginx/cert.pem"));
        let folder = std::path::PathBuf::from(run(client.args(["download", "-q", REPO])).trim());
        assert!(files.iter().all(|(name, bytes)| std::fs::read(folder.join(name)).unwrap() == *bytes));
    };
    std::thread::scope(|scope| (0..3).for_each(|_| _ = scope.spawn(download)));
    assert_eq!(world.upstream.stats().bytes, 8 * MIB as u64);
    assert!(world.cached_ref("main").is_some());

    let [first, second] = servers;
    drop(first);
    download();
    assert_eq!(world.upstream.stats().bytes, 0);
    let logged = std::fs::read_to_string(world.home.outside("nginx/log")).unwrap_or_default();
    assert!(!logged.contains(&second.prefix), "{logged}");
}

#[test]
#[cfg(target_os = "linux")]
fn systemd_accepts_the_unit() {
    let (Some(analyze), home) = (tool("systemd-analyze"), Fixture::new()) else { return };
    let unit = std::fs::read_to_string(checkout().join("examples/serve/hfcache.service")).unwrap();
    let file = write(&home.outside("hfcache.service"), unit.replace("/usr/local/bin/hfcache", HFCACHE));
    let checked = Command::new(analyze).args(["verify", "--man=no"]).arg(file).output().unwrap();
    let said = String::from_utf8_lossy(&checked.stderr);
    assert!(checked.status.success() && !said.contains("hfcache.service"), "{said}");
}
