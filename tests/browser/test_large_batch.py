def test_a_batch_that_edits_files_takes_a_thousand_items(repo, open_console):
    jobs = range(1002)
    lines = "".join(f"- Job j{n} is in `src/j{n}_old.py`.\n" for n in jobs)
    repo.commit({f"src/j{n}_old.py": f"JOB = {n}\n" for n in jobs} | {"MEMORY.md": lines})
    for file in list((repo.root / "src").iterdir()):
        file.rename(file.with_name(file.name.replace("old", "new")))
    start = repo.commit()
    console = open_console(repo, "/batch")
    console.press("a")
    console.shows("Leaves out 2 items: a batch that edits files takes 1,000 at a time")
    console.press("Enter")
    console.shows("Corrected 1,000 items", ".outcome")
    assert (repo.read("MEMORY.md").count("old.py"), repo.git("rev-parse", "HEAD~")) == (2, start)
