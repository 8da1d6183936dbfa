// The player's screenshot, cut to its table, or to the pile that is asked about.
import type { Box } from "../engine/calls.ts";
import type { Shot } from "../vision/scanning.ts";

/** With a little of its neighbours, by which to know it. */
function around([left, top, right, bottom]: Box, table: Box): Box {
  const room = Math.max(0, (table[2] - table[0]) / 2 - (right - left)) / 2;
  const x = Math.max(table[0], Math.min(left - room, table[2] - (right - left) - 2 * room));
  return [x, top - room / 8, x + right - left + 2 * room, bottom + room / 8];
}

const rectangle = ([x, y, right, bottom]: Box) => ({ x, y, width: right - x, height: bottom - y });

export function Screenshot({ shot: { address, width, height, boxes }, pile }: { shot: Shot; pile?: string }) {
  const [table = [0, 0, width, height], asked] = [boxes.table, boxes[pile ?? ""]];
  const isOfAPile = asked && asked !== table;
  const view = rectangle(isOfAPile ? around(asked, table) : table);
  return (
    <svg class="shot" viewBox={Object.values(view).join(" ")} role="img" aria-label="Your screenshot">
      <svg {...view} viewBox={Object.values(view).join(" ")}>
        <image href={address} width={width} height={height} />
      </svg>
      {isOfAPile && <rect {...rectangle(asked)} />}
    </svg>
  );
}
