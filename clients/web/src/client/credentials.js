import { BoardhallError, passes } from "./errors.js";

/** @import { Session } from "../api.js" */

const RENEWAL_MARGIN = 60_000;

/** A fixed token, or a session whose access token is renewed. */
export class Credentials {
  #token;
  #session;
  #refresh;
  #onSession;
  /** @type {Promise<void> | undefined} */
  #refreshing;
  /** When the token is due for renewal, by this device's clock. */
  renewTime = Infinity;

  /**
   * @param {{token?: string, session?: Session, onSession?: (session: Session) => void}} source
   * @param {(refreshToken: string) => Promise<Session>} refresh One attempt.
   */
  constructor({ token = "", session, onSession }, refresh) {
    this.#token = session?.accessToken ?? token;
    this.#session = session;
    this.#refresh = refresh;
    this.#onSession = onSession;
    if (session) this.renewTime = renewTime(session) ?? 0;
  }

  get session() {
    return this.#session;
  }

  /** @param {Session | undefined} session One that the server has just given, or none. */
  adopt(session) {
    this.#session = session;
    this.#token = session?.accessToken ?? "";
    // A new token that looks expired means that this device's clock is wrong. The server's
    // refusal then prompts the next renewal.
    this.renewTime = (session && renewTime(session)) ?? Infinity;
    if (session) this.#onSession?.(session);
  }

  /** The token to use now. */
  async token() {
    if (Date.now() >= this.renewTime) await this.#renew();
    return this.#token;
  }

  /**
   * Hears that a call with `token` failed, and tells whether another token may do better.
   * @param {string} token
   * @param {unknown} error
   * @returns {boolean}
   */
  mends(token, error) {
    const refused = error instanceof BoardhallError && /^TOKEN_/.test(error.reason);
    if (!refused || !this.#session) return false;
    if (token === this.#token) this.renewTime = 0;
    return true;
  }

  #renew() {
    return (this.#refreshing ??= this.#fetchSession().finally(
      () => (this.#refreshing = undefined),
    ));
  }

  async #fetchSession() {
    const held = /** @type {Session} */ (this.#session);
    let session;
    try {
      session = await this.#refresh(held.refreshToken);
    } catch (error) {
      if (this.#session !== held) return;
      // An early renewal that fails for the moment leaves a token that still works.
      if (!passes(error) || !this.renewTime || !renewTime(held)) throw error;
      this.renewTime = Date.now() + 1000 + error.retryAfter;
      return;
    }
    // The client may have signed in or out meanwhile.
    if (this.#session === held) this.adopt(session);
  }
}

/**
 * Nothing if the token has expired already.
 * @param {Session} session
 */
function renewTime({ expireTime = "" }) {
  const expiry = Date.parse(expireTime);
  const left = expiry - Date.now();
  return left > 0 ? expiry - Math.min(RENEWAL_MARGIN, left / 2) : undefined;
}
