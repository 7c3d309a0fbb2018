import { Link, NavLink, Outlet, ScrollRestoration } from "react-router";

export function Layout() {
  return (
    <>
      <header>
        <Link to="/" className="brand">
          Uplands
        </Link>
        <nav>
          <NavLink to="/" end>
            Albums
          </NavLink>
          <NavLink to="/about">About</NavLink>
        </nav>
      </header>
      <main>
        <Outlet />
      </main>
      <footer>Landscapes in every season</footer>
      <ScrollRestoration />
    </>
  );
}
