//! Problems from other tools and sites, and how they enter a project.
