export function AboutPage() {
  return (
    <>
      <h1>About</h1>
      <p>Every landscape here was painted by a program.</p>
    </>
  );
}
