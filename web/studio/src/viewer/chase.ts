// Takes the camera along with a body. It also swings round behind a body that has wheels.

import type { BodyId } from "hazumi";
import { Quaternion, Vector3 } from "three";
import { turnToward } from "../drawing/face.ts";
import type { Stage } from "../drawing/stage.ts";
import type { Run } from "../simulation/run.ts";

const swingRate = 2.5; // 1/s
const up = new Vector3(0, 1, 0);

export class Chase {
  /** Where the body was, and how far it had turned about y, when the camera was last moved. */
  private readonly at = new Vector3();
  private heading = 0;
  private time = 0;
  private target: { body: BodyId; start: Vector3; ahead: Vector3 | undefined } | undefined;

  /** The camera may still be with the last run's body, and then comes back with the next move. */
  begin(run: Run): void {
    const { camera, joints } = run.scene;
    const body = run.bodyNamed(camera?.follow ?? "");
    const wasFollowing = this.target !== undefined;
    this.target = undefined;
    if (body === undefined) return;
    const { position, rotation } = run.world.state(body);
    const hasWheels =
      run.world.vehicles().includes(body) ||
      joints.some(({ joint, b }) => joint.type === "wheel" && run.ids.bodies[b ?? -1] === body);
    const ahead = hasWheels ? new Vector3(0, 0, 1).applyQuaternion(new Quaternion(...rotation).invert()) : undefined;
    this.target = { body, start: new Vector3(...position), ahead };
    this.time = Infinity;
    if (!wasFollowing) this.toStart();
  }

  /** Call it when the camera was put where the scene has it. The next move takes it all the way to the body. */
  toStart(): void {
    if (this.target) this.at.copy(this.target.start);
    this.heading = 0;
    this.time = Infinity;
  }

  /** It moves the camera by what the body did, so the user can still orbit and zoom. */
  move({ world }: Run, { camera, target }: Stage): void {
    if (!this.target || !world.contains(this.target.body)) return;
    const { position, rotation } = world.interpolatedPose(this.target.body);
    const ahead = this.target.ahead?.clone().applyQuaternion(new Quaternion(...rotation));
    const elapsed = Math.abs(world.time() - this.time);
    this.time = world.time();
    // A car on its nose or its roof has no heading worth following.
    const isUpright = up.clone().applyQuaternion(new Quaternion(...rotation)).y > 0.5 || elapsed === Infinity;
    const turn = ahead && isUpright ? turnToward(this.heading, ahead, swingRate * elapsed) : 0;
    this.heading += turn;
    const now = new Vector3(...position);
    for (const point of [target, camera.position]) point.sub(this.at).applyAxisAngle(up, turn).add(now);
    this.at.copy(now);
  }
}
