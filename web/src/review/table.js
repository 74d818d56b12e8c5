// The round table that a model stands on in a headset.

/** @typedef {import("./billboards.js").Billboard} Billboard */

/** In metres. */
const [TOP_WIDTH, FOOT_WIDTH, LEG_WIDTH] = [0.7, 0.4, 0.07];

/** @param {string} slot @param {number[]} spot @param {number} width @param {string} color @returns {Billboard} */
const disc = (slot, spot, width, color) => ({
  slot, spot, width, key: "", anchor: [0.5, 0.5], facing: [0, 1, 0],
  paint(pen) {
    Object.assign(pen.canvas, { width: 512, height: 512 });
    Object.assign(pen, { fillStyle: color, strokeStyle: "#00000060", lineWidth: 6 });
    pen.arc(256, 256, 250, 0, 2 * Math.PI);
    pen.fill();
    pen.stroke();
  },
});

/**
 * Its parts, from the floor up.
 * @param {number[]} top The middle of its top.
 * @param {number} floor
 * @param {number[]} head
 * @returns {Billboard[]}
 */
export function tableAt([x, y, z], floor, head) {
  const away = Math.hypot(head[0] - x, head[2] - z) || 1;
  const height = Math.max(Math.round((8 * (y - floor)) / LEG_WIDTH), 1);
  return [
    disc("table foot", [x, floor, z], FOOT_WIDTH, "#2a2d33"),
    {
      slot: "table leg", key: String(height), spot: [x, floor, z], width: LEG_WIDTH, anchor: [0.5, 0],
      facing: [(head[0] - x) / away, 0, (head[2] - z) / away],
      paint(pen) {
        Object.assign(pen.canvas, { width: 8, height });
        pen.fillStyle = "#22252a";
        pen.fillRect(0, 0, 8, height);
      },
    },
    disc("table top", [x, y, z], TOP_WIDTH, "#7d6a55"),
  ];
}
