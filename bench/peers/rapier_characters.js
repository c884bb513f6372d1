// Rapier's side of characters.c: reads its plan, and prints milliseconds a tick and the mean speed.
'use strict';
const fs = require('fs');
const RAPIER = require('@dimforge/rapier3d-simd-compat');

const SECONDS = 1 / 60;
const GRAVITY = 9.81;
const RADIUS = 0.35;
const HEIGHT = 1.8;
const STEP = 0.35;
const SKIN = 0.01;

function readPlan(path) {
  const { buffer } = new Uint8Array(fs.readFileSync(path));
  let offset = 0;
  const take = (Type, count) => {
    offset += 4 * count;
    return new Type(buffer.slice(offset - 4 * count, offset));
  };
  const [vertexCount, indexCount, walkers, legs, ticksALeg] = take(Uint32Array, 5);
  const vertices = take(Float32Array, 3 * vertexCount);
  const indices = take(Uint32Array, indexCount);
  const starts = take(Float32Array, 3 * walkers);
  return { vertices, indices, starts, moves: take(Float32Array, 3 * walkers * legs), walkers, legs, ticksALeg };
}

function addWalker(world, [x, y, z]) {
  const kind = RAPIER.RigidBodyDesc.kinematicPositionBased().setTranslation(x, y + HEIGHT / 2, z);
  const body = world.createRigidBody(kind);
  const collider = world.createCollider(RAPIER.ColliderDesc.capsule(HEIGHT / 2 - RADIUS, RADIUS), body);
  return { body, collider, fall: 0, shift: { x: 0, y: 0, z: 0 } };
}

function play(plan) {
  const world = new RAPIER.World({ x: 0, y: -GRAVITY, z: 0 });
  world.createCollider(RAPIER.ColliderDesc.trimesh(plan.vertices, plan.indices));
  const controller = world.createCharacterController(SKIN);
  controller.enableAutostep(STEP, 0.1, false);
  controller.enableSnapToGround(STEP);
  controller.setMaxSlopeClimbAngle(Math.PI / 4);
  const walkers = Array.from({ length: plan.walkers }, (_, i) => addWalker(world, plan.starts.subarray(3 * i)));
  let spent = 0;
  let distance = 0;
  for (let tick = 0; tick < plan.legs * plan.ticksALeg; ++tick) {
    if (tick === plan.ticksALeg) spent = distance = 0;
    world.step();
    const moves = plan.moves.subarray(3 * plan.walkers * Math.floor(tick / plan.ticksALeg));
    const start = process.cpuUsage();
    walkers.forEach((walker, i) => {
      walker.fall += GRAVITY * SECONDS;
      const wanted = { x: moves[3 * i] * SECONDS, y: -walker.fall * SECONDS, z: moves[3 * i + 2] * SECONDS };
      controller.computeColliderMovement(walker.collider, wanted);
      walker.shift = controller.computedMovement();
      if (controller.computedGrounded()) walker.fall = 0;
    });
    const used = process.cpuUsage(start);
    spent += (used.user + used.system) / 1000;
    for (const { body, shift } of walkers) {
      const at = body.translation();
      body.setNextKinematicTranslation({ x: at.x + shift.x, y: at.y + shift.y, z: at.z + shift.z });
      distance += Math.hypot(shift.x, shift.z);
    }
  }
  const ticks = (plan.legs - 1) * plan.ticksALeg;
  return [spent / ticks, distance / ticks / SECONDS / plan.walkers];
}

RAPIER.init().then(() => console.log(play(readPlan(process.argv[2])).join(',')));
