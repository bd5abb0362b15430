"""The one path for every action: `perform` begins a use, and `resume` goes on with one that has paused."""
