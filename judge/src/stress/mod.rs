mod record;
mod shrink;
