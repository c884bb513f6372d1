void compute(inout drift_cell cell)
{
    cell.state[0].x += cell.seconds;
}

void place(inout drift_vertex vertex)
{
    vertex.offset = vertex.corner;
}

void paint(inout drift_fragment fragment)
{
    fragment.color.a = 0.5;
}
