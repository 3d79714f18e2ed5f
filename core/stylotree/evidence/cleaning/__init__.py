"""Finding what is not the writer's: replies, signatures, templates and quotations."""
