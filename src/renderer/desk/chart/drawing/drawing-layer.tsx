import { Box } from '@mantine/core';
import { useClickOutside } from '@mantine/hooks';
import type { Drawing } from '#shared/catalogue/drawings';
import { shapesOf } from '#shared/drawing-geometry';
import { usePlot } from '../../../kit/components/chart/overlay';
import { DrawingActions } from './drawing-actions';
import { MovableDrawing } from './movable-drawing';
import { Sketch } from './sketch';
import type { Board } from './use-board';

/** The drawings on the Chart screen, where they are made and moved. */
export function DrawingLayer({ board }: { board: Board }) {
  const { drawings, grid, tool, selectedId } = board;
  const plot = usePlot(board.closures);
  const layer = useClickOutside<HTMLDivElement>(() => board.select(null));
  const selected = drawings.find(({ id }) => id === selectedId);
  const shapes = new Map(shapesOf(drawings, plot, grid.digits).map(({ drawing, shape }) => [drawing, shape]));
  /** For when what has the focus is about to go. */
  const focusChart = () => layer.current?.closest('figure')?.focus();

  function keep(drawing: Drawing): void {
    focusChart();
    board.pickTool(null);
    // A note is nothing until it has its text.
    if (drawing.kind === 'note') board.edit(drawing);
    else {
      board.save(drawing);
      board.select(drawing.id);
    }
  }

  return (
    <Box ref={layer} className="chart-overlay" inset={0} style={{ zIndex: 'auto' }}>
      <svg aria-label="Drawings">
        {drawings.map((drawing) => (
          <MovableDrawing
            key={drawing.id}
            drawing={drawing}
            resting={shapes.get(drawing)}
            plot={plot}
            grid={grid}
            selected={drawing === selected}
            onSelect={() => board.select(drawing.id)}
            onMove={board.save}
            onEdit={() => board.edit(drawing)}
            onDelete={() => {
              focusChart();
              board.remove(drawing);
            }}
          />
        ))}
      </svg>
      {selected && !tool && (
        <Box className="panel chart-notice">
          <DrawingActions drawing={selected} board={board} />
        </Box>
      )}
      {tool && (
        <Sketch
          key={tool}
          kind={tool}
          symbol={board.market.symbol}
          plot={plot}
          grid={grid}
          onDrawn={keep}
          onCancel={() => {
            focusChart();
            board.pickTool(null);
          }}
        />
      )}
    </Box>
  );
}
