"""What releases offered under other names, and still works. No rule of today's games is here.

`import_paths` has the modules that have moved. The rest keep the methods that six games offered to
subclasses before they shared a rulebook. Each hands on to the part of the kit that has its rule,
and that part calls it back, so that an override is obeyed.
"""
